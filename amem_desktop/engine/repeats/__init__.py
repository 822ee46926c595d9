"""Finding the turns of an import among those that the vault has."""
