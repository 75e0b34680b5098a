"""Checks a build, publishes it in one transaction, and keeps the record of builds."""
