"""The memory algorithms. They read records and return proposals; they store nothing."""
