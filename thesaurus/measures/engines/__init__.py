"""What the families share: pairs and neighbours over dense rows, sparse rows and listed pairs."""
