// Stands in for libFuzzer: gives each named file to the fuzz target once.
#include <cstdint>
#include <fstream>
#include <iostream>
#include <iterator>
#include <vector>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

int main(int count, char** words) {
  for (int index = 1; index < count; ++index) {
    std::cout << words[index] << std::endl;
    std::ifstream file(words[index], std::ios::binary);
    if (!file) return 1;
    std::vector<std::uint8_t> input(std::istreambuf_iterator<char>(file), {});
    // So that ASan sees a read just past the end.
    input.shrink_to_fit();
    LLVMFuzzerTestOneInput(input.data(), input.size());
  }
}
