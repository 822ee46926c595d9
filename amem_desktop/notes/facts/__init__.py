"""Facts: dated sentences that cite a turn, and that later facts can replace."""
