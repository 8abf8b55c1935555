"""Naval movement and combat, mines, convoys and missiles [17]."""
