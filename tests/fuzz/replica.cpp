#include "fuzzing.hpp"

// Whatever a room sends, a replica with edits of its own in flight holds only sound parts.
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace trowel;
    test::QuietPage page;
    page.replica.connect();
    for (ByteView input(data, size); !input.empty();) {
        page.replica.receive(test::take_message(input));
        page.replica.submit(PlaceParts{{Part()}});
    }
    for (const ObjectId id : page.replica.world().part_ids()) {
        const std::optional<Part> part = page.replica.world().part(id);
        test::require(part && !find_flaw(*part));
    }
    return 0;
}
