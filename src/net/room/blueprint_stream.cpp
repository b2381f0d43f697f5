#include "net/room/blueprint_stream.hpp"

namespace trowel {

void BlueprintStream::note_change(const std::string& name) {
    unsent_.insert(name);
    sent_whole_.erase(name);
}

void BlueprintStream::note_request(const std::string& name) {
    if (world_.blueprints().contains(name) && !sent_whole_.contains(name)) {
        requested_.insert(name);
        unsent_.insert(name);
    }
}

std::size_t BlueprintStream::add_next(Writes& writes) {
    const std::string name = *(requested_.empty() ? unsent_ : requested_).begin();
    const auto found = world_.blueprints().find(name);
    if (found == world_.blueprints().end() || requested_.contains(name)) {
        return add_whole(name, writes);
    }
    const Build& build = found->second.build;
    if (build.size() <= unrequested_allowance_) {
        unrequested_allowance_ -= build.size();
        return add_whole(name, writes);
    }
    unsent_.erase(name);
    writes.blueprints.push_back({name, Blueprint{found->second.author}});
    // Its summary may have to be worked out.
    return 1 + build.size() / 16;
}

std::size_t BlueprintStream::add_whole(const std::string& name, Writes& writes) {
    unsent_.erase(name);
    requested_.erase(name);
    const auto found = world_.blueprints().find(name);
    if (found == world_.blueprints().end()) {
        writes.blueprints.push_back({name, std::nullopt});
        return 1;
    }
    sent_whole_.insert(name);
    // Without its traits, which the player may have no right to see.
    writes.blueprints.push_back({name, Blueprint{found->second.author, found->second.build}});
    return found->second.build.size();
}

}  // namespace trowel
