#include "fuzzing.hpp"

#include <trowel/formats/roblox.hpp>
#include <trowel/rules/judge.hpp>

// Whatever the reader lets through, a world must accept.
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace trowel;
    const Result<Import> import = read_roblox({data, size});
    if (import && !import->parts.empty()) {
        World world;
        test::require(static_cast<bool>(execute({}, world, Actor::game(), PlaceParts{import->parts})));
    }
    return 0;
}
