#pragma once

#include <trowel/tools/snapping.hpp>
#include <trowel/world/surroundings.hpp>

#include <functional>

namespace trowel {

struct DragOptions {
    double increment = default_increment;  ///< The offset moves along the aimed face in these steps; 0 for none.
    double aim_distance = unlimited;       ///< Anything further along the pointer's ray counts as sky.
    /// The sea's height. The pointer aims at the sea, and not at the ground under it.
    std::optional<double> sea_level{};
    /// Tells the objects that the pointer goes through, such as hidden ones. The dragged objects still rest on them.
    std::function<bool(ObjectId)> is_unseen{};
    /// Whether a build that is grabbed more than two levels above its base is aimed by the point of its base under the
    /// grabbed one. The pointer itself would pass over it, to whatever lies far behind. The `Editor` sets this.
    bool aims_by_base = false;
};

/// Works out where dragged objects would rest. It never writes the world: a drag ends in one command.
///
/// The grabbed point follows the pointer, and the selection is put against the aimed face. On a floor it rises to the
/// first free height, or falls to first contact. At a wall or ceiling it does the same along the normal, by at most its
/// own size, and failing that it rises.
///
/// A selection that holds grid pieces moves by whole cells instead, onto the aimed level. Slots keep pieces apart, not
/// contact.
class Dragger {
public:
    /// Starts a drag of objects by a point; nothing if there are no ids, or one is missing. The world must outlive the
    /// dragger, and may change meanwhile; if the grabbed objects themselves change, grab again.
    [[nodiscard]] static std::optional<Dragger> grab(const World& world, std::vector<ObjectId> ids, const Vec3& point);

    /// Starts a drag of objects that are not in the world in this form: a paste, or a selection that has been turned,
    /// whose originals are then `ignored`. The build must not be empty.
    [[nodiscard]] static Dragger carry(const World& world, const Build& build, const Vec3& point,
                                       std::vector<ObjectId> ignored = {});

    /// The offset at which the objects rest for this pointer. If they are all parts, they then overlap nothing.
    [[nodiscard]] Vec3 follow(const Ray& pointer, const DragOptions& options = {});

private:
    Dragger(const World& world, std::vector<ObjectId> ids, Cluster cluster, std::optional<double> lowest_plane,
            const Vec3& point);

    [[nodiscard]] Ray take_aim(const Ray& pointer, const DragOptions& options);
    [[nodiscard]] Vec3 rest_on_floor(const Hit& hit, double increment) const;
    [[nodiscard]] Vec3 rest_against(const Hit& hit, double increment) const;
    [[nodiscard]] Vec3 steps_toward(const Hit& hit, const Vec3& approach, double increment) const;
    [[nodiscard]] Vec3 made_flush(const Vec3& offset, const Hit& hit, const Vec3& approach) const;
    [[nodiscard]] Vec3 step_by_cells(const Ray& pointer, const std::optional<Hit>& hit, double base) const;
    [[nodiscard]] Vec3 hold_in_sky(const Ray& pointer, double increment) const;
    [[nodiscard]] std::optional<Vec3> find_rest(const Vec3& offset, const Vec3& outward, double max_distance) const;
    [[nodiscard]] Vec3 raised(const Obstacles& obstacles, const Vec3& offset) const;

    const World* world_;
    Cluster cluster_;
    std::optional<double> lowest_plane_;  ///< The lowest level plane of the grid pieces, if there are any.
    Surroundings surroundings_;
    double grip_height_;  ///< How far above its base the pointer holds a tall build; otherwise 0.
    Vec3 held_point_;
    Vec3 grabbed_point_;  ///< What is put where the aim lands: the held point, or the base beneath it.
    Vec3 last_aim_;
};

}  // namespace trowel
