"""Fine-tuning a strategy writer (STEP-MFT)."""
