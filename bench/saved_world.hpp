#pragma once

#include <trowel/store/world_file.hpp>

#include <unistd.h>

namespace trowel::bench {

/// In a folder that goes when this does.
class SavedWorld {
public:
    explicit SavedWorld(const World& world) : count(world.object_count()) {
        std::filesystem::create_directories(path.parent_path());
        const WorldFile file(path, world.contents());
    }
    ~SavedWorld() {
        std::error_code ignored;
        std::filesystem::remove_all(path.parent_path(), ignored);
    }
    SavedWorld(const SavedWorld&) = delete;
    SavedWorld& operator=(const SavedWorld&) = delete;

    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("trowel-bench-" + std::to_string(getpid())) / "saved.world";
    const std::size_t count;
};

}  // namespace trowel::bench
