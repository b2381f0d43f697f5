#pragma once

#include <trowel/world/world.hpp>

#include <set>

namespace trowel {

/// Works out which blueprints to send one page, and which of them with their objects. Those without are written with
/// an empty build.
class BlueprintStream {
public:
    explicit BlueprintStream(const World& world) : world_(world) {}

    /// It is new to the page, or has changed or gone.
    void note_change(const std::string& name);
    /// The page wants its objects.
    void note_request(const std::string& name);

    [[nodiscard]] bool has_unsent() const { return !unsent_.empty(); }
    /// These two answer how many objects they have looked at.
    std::size_t add_next(Writes& writes);
    std::size_t add_whole(const std::string& name, Writes& writes);

private:
    const World& world_;
    std::set<std::string> unsent_;
    std::set<std::string> requested_;
    std::set<std::string> sent_whole_;
    /// In objects, for a whole connection. So a world with a few small blueprints needs no requests.
    std::size_t unrequested_allowance_ = 2000;
};

}  // namespace trowel
