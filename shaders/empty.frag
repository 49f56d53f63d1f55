#version 450
// Does nothing. The host adds the code that tallies the work of vertex shaders.
void main() {}
