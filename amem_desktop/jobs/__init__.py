"""Running long work: tasks, workers, turn-taking and progress."""
