#pragma once

#include <trowel/store/world_file.hpp>

#include <unistd.h>

namespace trowel::bench {

/// In a folder that goes when this does.
class SavedWorld {
public:
    explicit SavedWorld(const World& world,
                        const std::filesystem::path& parent = std::filesystem::temp_directory_path())
        : path(parent / ("trowel-bench-" + std::to_string(getpid()) + "-" + std::to_string(world.object_count())) /
               "saved.world"),
          count(world.object_count()) {
        std::filesystem::create_directories(path.parent_path());
        if (world.part_count() <= 1'000'000) {
            const WorldFile file(path, world.contents());
        } else {
            save_parts_in_steps(world);
        }
    }
    ~SavedWorld() {
        std::error_code ignored;
        std::filesystem::remove_all(path.parent_path(), ignored);
    }
    SavedWorld(const SavedWorld&) = delete;
    SavedWorld& operator=(const SavedWorld&) = delete;

    const std::filesystem::path path;
    const std::size_t count;

private:
    /// All at once, ten million would take gigabytes.
    void save_parts_in_steps(const World& world) const {
        WorldFile file(path);
        Commit commit{.changes = {Changes()}};
        auto& parts = commit.changes.front().parts;
        const std::vector<ObjectId> ids = world.part_ids();
        for (const ObjectId id : ids) {
            parts.push_back({id, std::nullopt, world.part(id)});
            if (parts.size() == 50'000 || id == ids.back()) {
                file.save(commit, [](const std::optional<std::string>& failure) {
                    if (failure) {
                        throw std::runtime_error(*failure);
                    }
                });
                parts.clear();
            }
        }
    }
};

}  // namespace trowel::bench
