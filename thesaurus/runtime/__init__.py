"""What any stage may need to run: workers, temporary files, timings and fingerprints."""
