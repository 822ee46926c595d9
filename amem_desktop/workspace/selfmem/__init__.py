"""SelfMem's loop, tools and prompts."""
