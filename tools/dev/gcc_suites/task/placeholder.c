// Each test's objects take the place of this file's in the link.
int main(int count, char** arguments) { return 1; }
