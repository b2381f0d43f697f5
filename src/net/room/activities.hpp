#pragma once

#include <trowel/rules/activity.hpp>

namespace trowel {

/// Keeps a room's activities in step with time.
class Activities {
public:
    Activities(World& world, std::vector<std::shared_ptr<Activity>> all) : world_(world), all_(std::move(all)) {}

    void replace(std::vector<std::shared_ptr<Activity>> all) {
        all_ = std::move(all);
        show();
    }

    void add_ticks(std::size_t ticks) { ticks_due_ += static_cast<double>(ticks); }
    /// A room that cannot keep up lets them run slow, rather than its answers.
    void pass(double seconds);

    /// Once these are saved.
    void notice(std::span<const Changes> changes);
    /// Runs the ticks that are due, but stops after one that gives commands. The world is as it is saved.
    [[nodiscard]] std::vector<Command> run();
    [[nodiscard]] std::vector<Triangle> sketch(const Vec3& focus);

private:
    void show();

    World& world_;
    std::vector<std::shared_ptr<Activity>> all_;
    double ticks_due_ = 0;
    bool has_shown_parts_ = false;
};

}  // namespace trowel
