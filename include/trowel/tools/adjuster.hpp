#pragma once

#include <trowel/rules/command.hpp>
#include <trowel/world/surroundings.hpp>

namespace trowel {

/// One way to move, turn or resize objects by a variable amount.
struct Adjustment {
    enum class Kind : std::uint8_t {
        move,    ///< Moves by a distance along `direction`.
        turn,    ///< Turns by degrees about `direction`, through `pivot`.
        resize,  ///< Grows each part by a distance, at its side that faces `direction`.
        scale,   ///< Scales all as one from `pivot`, until `length` has grown by a distance.
    };

    [[nodiscard]] static bool resizes(Kind kind) { return kind == Kind::resize || kind == Kind::scale; }

    Kind kind = Kind::move;
    Vec3 direction = up;  ///< The direction or axis of the adjustment, of unit length.
    Vec3 pivot{0};
    double length = 1;
};

/// Works out what an adjustment by some amount comes to, for handles, nudges and scripts. It never writes the world.
class Adjuster {
public:
    /// Makes an adjuster, or refuses the ids as `copy_of` does. The world must outlive it. If the objects change, make
    /// another.
    [[nodiscard]] static Result<Adjuster> of(const World& world, std::vector<ObjectId> ids,
                                             const Adjustment& adjustment);

    [[nodiscard]] Command command(double amount) const;
    /// The motion for an amount; nothing unless the adjustment moves or turns.
    [[nodiscard]] std::optional<Motion> motion(double amount) const;
    /// The objects as they would be after adjusting by an amount.
    [[nodiscard]] Result<Build> result(double amount) const;

    /// The step that pieces need, which is a cell or a quarter turn; nothing if there are no pieces.
    [[nodiscard]] std::optional<double> grid_step() const;
    /// Snaps an amount to the nearest multiple of `grid_step`, or else of `increment`, that leaves every part a size.
    [[nodiscard]] double stepped(double amount, double increment) const;

    /// How much of the amount is possible before contact. What the objects overlap already does not stop them. A move,
    /// and the growth of a flat side, are swept. A turn is tried every few degrees, and then narrowed down to contact.
    [[nodiscard]] double until_contact(double amount);

private:
    Adjuster(const World& world, std::vector<ObjectId> ids, Build build, const Adjustment& adjustment);

    [[nodiscard]] double least_amount() const;
    [[nodiscard]] double factor(double amount) const { return 1 + amount / adjustment_.length; }
    [[nodiscard]] bool is_free(double amount);
    [[nodiscard]] double narrow_to_contact(double free, double blocked);
    [[nodiscard]] double turn_until_contact(double degrees);

    /// Made when contact is first asked about.
    struct Obstruction {
        Cluster cluster;
        Surroundings surroundings;
    };

    Obstruction& obstruction();

    const World* world_;
    std::vector<ObjectId> ids_;
    Build build_;
    Adjustment adjustment_;
    std::optional<Obstruction> obstruction_;

    /// How far a turn has been tried in one direction, so that a pulled ring does not start again at every step.
    struct Swing {
        double free = 0;
        bool is_stopped = false;
    };

    std::array<Swing, 2> swings_{};
};

}  // namespace trowel
