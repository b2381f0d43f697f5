#pragma once

#include <trowel/rules/command.hpp>
#include <trowel/world/surroundings.hpp>

namespace trowel {

/// One way in which objects can be changed by more or less.
struct Adjustment {
    enum class Kind : std::uint8_t {
        move,    ///< By a distance along `direction`.
        turn,    ///< By degrees about `direction`, through `pivot`.
        resize,  ///< Each part by a distance, at its side that faces `direction`.
        scale,   ///< All as one from `pivot`, until `length` has grown by a distance.
    };

    [[nodiscard]] static bool resizes(Kind kind) { return kind == Kind::resize || kind == Kind::scale; }

    Kind kind = Kind::move;
    Vec3 direction = up;  ///< Of unit length.
    Vec3 pivot{0};
    double length = 1;
};

/// Works out what an adjustment by some amount comes to, for handles, nudges and scripts. It never writes the world.
class Adjuster {
public:
    /// It is refused as `copy_of` is. The world must outlive it, and if the objects change, make another.
    [[nodiscard]] static Result<Adjuster> of(const World& world, std::vector<ObjectId> ids,
                                             const Adjustment& adjustment);

    [[nodiscard]] Command command(double amount) const;
    /// Nothing unless it moves or turns.
    [[nodiscard]] std::optional<Motion> motion(double amount) const;
    /// The objects as they would be.
    [[nodiscard]] Result<Build> result(double amount) const;

    /// A cell or a quarter turn, if there are pieces.
    [[nodiscard]] std::optional<double> grid_step() const;
    /// The multiple of that, or else of `increment`, that is nearest to the amount and leaves every part a size.
    [[nodiscard]] double stepped(double amount, double increment) const;

    /// As much of the amount as is free, from none. What the objects overlap already does not stop them. A move, and
    /// the growth of a flat side, are swept. A turn is tried every few degrees, and then narrowed down to contact.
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
