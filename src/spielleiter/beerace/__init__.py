"""The bee swarm race (Bienenschwarmwettfliegen). ¶ numbers refer to the 13 paragraphs of its German rule."""
