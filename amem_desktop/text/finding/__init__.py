"""Words as the keyword index spells them, and lighting them in a text."""
