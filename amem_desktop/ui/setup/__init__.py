"""First run: the welcome screen, the model, settings, vaults and the sample."""
