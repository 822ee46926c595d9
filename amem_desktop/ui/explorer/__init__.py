"""What the Graph and the Map have in common: the canvas with its controls, legend and timeline."""
