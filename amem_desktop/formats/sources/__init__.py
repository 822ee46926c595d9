"""From a path to text and JSON records, with no knowledge of any conversation format."""
