// For a shadow map, which keeps nothing but depth.

void main() {
}
