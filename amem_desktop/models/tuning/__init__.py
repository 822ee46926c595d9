"""LoRA fine-tuning in a process of its own, and handing the result to Ollama."""
