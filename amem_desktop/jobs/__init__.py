"""Long-running work: tasks, worker threads, scheduling and progress."""
