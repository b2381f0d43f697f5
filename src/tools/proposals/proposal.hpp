#pragma once

#include "tools/nudges.hpp"

#include <trowel/tools/dragger.hpp>
#include <trowel/tools/editor.hpp>

namespace trowel {

/// A command in the making, which follows the pointer: a ghost, a brush stroke, a drag. The editor judges it, shows it
/// and in the end submits it.
class Proposal {
public:
    virtual ~Proposal() = default;

    /// True if the command is now another.
    virtual bool follow(const std::optional<Pixel>& pixel) = 0;
    /// Nothing while there is nothing to do.
    [[nodiscard]] virtual std::optional<Command> command() const = 0;
    /// Why there is no command, if that is a fault.
    [[nodiscard]] virtual std::optional<Refusal> flaw() const { return std::nullopt; }
    /// Without its verdict.
    [[nodiscard]] virtual Preview preview() const = 0;
    /// How many objects the command is about.
    [[nodiscard]] virtual std::size_t size() const = 0;

    /// Whether the button is down.
    virtual void set_pressed(bool /*pressed*/) {}
    /// A click has ended. True if that only picked a point or a face, so that there is nothing to submit yet.
    virtual bool pick() { return false; }
    /// Forgets what has been picked. False if nothing had been.
    virtual bool unpick() { return false; }
    /// The key that began it has repeated.
    virtual void repeat() {}
    /// A quarter turn about the axis nearest to this. It answers that axis.
    virtual Result<Vec3> turn(const Vec3& /*axis*/) { return Refusal(Reason::invalid, "That cannot be turned now"); }
    virtual std::optional<Refusal> mirror(int /*axis*/) {
        return Refusal(Reason::invalid, "That cannot be mirrored now");
    }
    /// The selected objects have changed under it. False if it cannot go on.
    virtual bool regrab() { return true; }
    virtual void notice(const Changes& /*changes*/) {}
    virtual void rename(const IdRange& /*provisional*/, const IdRange& /*confirmed*/) {}
};

// The editor must outlive each of these.

[[nodiscard]] std::unique_ptr<Proposal> propose_part(const Editor& editor);
[[nodiscard]] std::unique_ptr<Proposal> propose_paint(const Editor& editor);
[[nodiscard]] std::unique_ptr<Proposal> propose_extension(const Editor& editor);
/// These two never have a command. They only show their `Preview::guides`.
[[nodiscard]] std::unique_ptr<Proposal> propose_measure(const Editor& editor);
[[nodiscard]] std::unique_ptr<Proposal> propose_pivot(const Editor& editor);
/// The build is not empty.
[[nodiscard]] std::unique_ptr<Proposal> propose_paste(const Editor& editor, Build build);
/// Of the selection, held at a point of one of its objects. It needs a `regrab` before anything else, as the next does.
[[nodiscard]] std::unique_ptr<Proposal> propose_drag(const Editor& editor, ObjectId object, const Vec3& point);
/// Of one of the frame's handles, held at a pixel.
[[nodiscard]] std::unique_ptr<Proposal> propose_pull(const Editor& editor, const Frame& frame, const Handle& handle,
                                                     const Pixel& pixel);

/// Of a command that is already whole, and does not follow the pointer.
[[nodiscard]] std::unique_ptr<Proposal> propose_exactly(const Editor& editor, Command command);

/// Of a whole command too, and shown by a ghost on the one part that it is about.
[[nodiscard]] std::unique_ptr<Proposal> propose_for_part(Command command, const Part& part);
/// Of the selection, by one step and one more for each `repeat`.
[[nodiscard]] Result<std::unique_ptr<Proposal>> propose_nudge(const Editor& editor, const Nudge& nudge);

[[nodiscard]] inline DragOptions drag_options_of(const Editor& editor, const Sightline& line) {
    DragOptions options{editor.settings().drag_increment, line.length, editor.session().rules().game.ground.sea_level};
    options.aims_by_base = true;
    if (!editor.sight().hidden.empty()) {
        options.is_unseen = [&editor](ObjectId id) { return editor.sight().hidden.contains(editor.world(), id); };
    }
    return options;
}

/// The objects as the command would leave them, whether or not it is allowed; null if it makes no sense.
[[nodiscard]] std::shared_ptr<const Build> objects_after(const Editor& editor, const Command& command,
                                                         const std::vector<ObjectId>& ids);

/// Its parts with the properties set, for a ghost.
[[nodiscard]] Result<Build> with_properties(Result<Build> build, const Properties& properties);

/// Turns a build about its middle, and then shifts it the least that keeps it on the increment and on its floor.
[[nodiscard]] Motion turning_in_place(const Build& build, const Rotation& rotation, double increment, const Grid& grid);

}  // namespace trowel
