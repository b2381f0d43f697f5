#include "roblox.hpp"

// It also gets whatever is neither kind of file.
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string file(data, data + size);
    if (file.starts_with("<roblox!")) {
        return -1;
    }
    trowel::test::try_roblox_file(file);
    return 0;
}
