"""Teachers, model-labelled and made-up text, and the student's stages."""
