"""EARM: estimating relevance from earlier judgements."""
