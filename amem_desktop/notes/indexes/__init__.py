"""The vectors and the keyword index of turns and notes."""
