#pragma once

#include <trowel/rules/edit_session.hpp>
#include <trowel/tools/handles.hpp>
#include <trowel/tools/piece_tool.hpp>
#include <trowel/tools/selection.hpp>
#include <trowel/tools/settings.hpp>
#include <trowel/tools/sight.hpp>

namespace trowel {

enum class Tool : std::uint8_t {
    select,     ///< Click, shift-click or draw a rectangle to select; drag to move.
    translate,  ///< Selects as `select` does, with handles that move.
    turn,       ///< Selects as `select` does, with handles that turn.
    resize,     ///< Selects as `select` does, with handles that resize.
    build,      ///< Click to place the ghost of a part.
    paint,      ///< Click or brush over parts to give them the settings' look.
    pipette,    ///< Click a part to copy it into the settings, or a piece to take its kind in hand.
    paste,      ///< Click to put down what `Editor::hold` was given.
    place,      ///< The grid tool's mode that puts down the piece in hand.
    move,       ///< The grid tool's mode that picks up a piece and puts it down.
    remove,     ///< The grid tool's mode that stores or demolishes a piece.
    repair,     ///< The grid tool's mode that repairs a piece.
    upgrade,    ///< The grid tool's mode that upgrades a piece.
    extend,     ///< Click a part's face, and then the surface whose plane it is to meet.
    measure,    ///< Click two points to read the distance between them.
    pivot,      ///< Click a corner, an edge or a face to put the selection's pivot there.
};

/// The most objects that are judged at every step of a drag. Judging takes time for each object, and dragging does not.
inline constexpr std::size_t most_judged_while_dragged = 1000;
/// The pixels that a pressed pointer may stray and still click.
inline constexpr double click_slop = 4;

/// Objects that are drawn as they would be.
struct Ghost {
    /// The ghost's objects. The address changes only when they do, so that a large ghost is drawn once and then only
    /// moved.
    std::shared_ptr<const Build> build;
    Vec3 offset{0};
    Price price{};
    bool replaces_selection = false;  ///< Whether the ghost is drawn in place of the selection, as during a resize.
};

/// What the tools that pick points and faces draw over the world.
struct Guides {
    std::optional<Vec3> point{};       ///< The point that a click would take.
    std::optional<Vec3> from{};        ///< Where a measurement starts.
    std::optional<Vec3> to{};          ///< Where it ends, or would end.
    std::vector<Vec3> picked_face{};   ///< The corners of the face that is being extended.
    std::vector<Vec3> pointed_face{};  ///< The corners of the face that a click would take.

    bool operator==(const Guides&) const = default;
};

/// What letting go or clicking would do, to be shown before it does.
struct Preview {
    std::optional<Ghost> ghost{};
    std::optional<Motion> motion{};  ///< The motion from where the selection stands to where it is to be drawn.
    std::optional<double> amount{};  ///< How far a handle has been pulled.
    std::optional<Refusal> refusal{};
    bool is_judged = true;  ///< False for more than `most_judged_while_dragged` objects, until `Editor::judge_preview`.
    ClaimLoss claim_loss{};
    std::size_t underground = 0;  ///< How many of the previewed objects would be wholly under the ground.
    SupportPreview support{};
    Guides guides{};
};

/// The last time that a key turned what is in hand. The turn is complete at once, and a front end may animate it.
struct KeyTurn {
    std::uint32_t count = 0;
    Vec3 axis = up;
    double degrees = 0;
};

class ConfirmingSession;
class Proposal;

/// Turns one player's pointer into selections, ghosts, drags and commands. A front end forwards input to it, and
/// draws what it then shows. actions.hpp has what needs no pointer.
class Editor {
public:
    /// The session must outlive the editor.
    explicit Editor(EditSession& session);
    ~Editor();
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;

    /// Switches tool. It ignores `paste`, and any tool that the game has no use for.
    void set_tool(Tool tool);
    /// Takes up the paste tool with a build, which must not be empty.
    void hold(Build build);
    void set_settings(EditorSettings settings);
    void set_view(const View& view);
    /// Hides what is built above a height, so that the pointer reaches what is under it.
    void set_cut(std::optional<double> height);
    /// Hides objects from this player alone. A `Client` leaves them out of its batches.
    void set_hidden(MarkedObjects hidden);
    /// Keeps this player's pointer from selecting or changing objects.
    void set_locked(MarkedObjects locked);
    /// A number that differs after either of those two.
    [[nodiscard]] std::uint64_t marks_revision() const { return marks_revision_; }

    void move_pointer(const Pixel& pixel);
    /// Aims the ghost or the grid tool at what shows at a pixel now, and keeps that aim as the camera moves.
    void tap(const Pixel& pixel);
    /// While the cursor is captured, the aim is from the middle of the viewport.
    void set_cursor_captured(bool captured);
    /// The pointer has left the viewport.
    void lose_pointer();
    /// Presses the pointer. With `extend`, as for shift, a click adds to the selection, and a paste stays in hand.
    void press(bool extend);
    /// Ends a click, a rectangle or a drag.
    std::optional<Refusal> release();
    /// Puts down the ghost of a part or a paste where it shows, as a button on the screen does.
    std::optional<Refusal> put_down();
    /// Nudges the selection while a key is down and repeats. Steps show at once, and are one command at `release`.
    std::optional<Refusal> hold_nudge(const Vec3& direction);
    /// Abandons a drag or a rectangle, leaving all as it was. False if nothing was in progress.
    bool cancel();
    /// Abandons any gesture as `cancel` does, and puts back a piece that was picked up. For a lost connection.
    void interrupt();
    /// Steps back once: out of a gesture, else a held piece, else the tool, else out of the selection.
    void back_out();
    /// Turns the ghost, what is dragged, or else the selection, by a quarter turn about the axis nearest to `axis`.
    std::optional<Refusal> turn(const Vec3& axis);
    /// Mirrors the paste in hand, or else the selection, through its middle and across the world's x, y or z.
    std::optional<Refusal> mirror(int axis);
    /// To be called once the pointer has come to rest, if the preview is not yet judged.
    void judge_preview();

    /// Previews what a button or a slider is about to do, with its verdict, until the next press, edit or selection.
    /// Passing no command ends the preview. It works only while `is_selecting`.
    void suggest(std::optional<Command> command);

    /// Selects exactly these objects, without the rest of their groups.
    void select(std::vector<ObjectId> ids);
    /// Selects a group's members. If the session holds only some of them, that waits until the rest have arrived.
    void select_group(GroupId group);
    /// The group that `select_group` is waiting for, which the room should be asked to send; otherwise none.
    [[nodiscard]] GroupId awaited_group() const { return awaited_group_; }
    /// The selected object that was clicked last, which others can be aligned with; none if there is no such object.
    [[nodiscard]] ObjectId active() const { return selection_.contains(active_) ? active_ : ObjectId::none; }

    /// Sets the point that the selection turns, scales and mirrors about, or with no value goes back to its middle. The
    /// point moves with the selection, and lasts until other objects are selected.
    void set_pivot(const std::optional<Vec3>& point);
    [[nodiscard]] std::optional<Vec3> pivot() const;

    /// Has the front end ask the player what to write on a piece. Placing such a piece does this, as does using one.
    void start_writing(ObjectId piece) { writing_ = piece; }
    /// The piece that is being written on; none if there is none.
    [[nodiscard]] ObjectId writing() const { return world().stands(writing_) ? writing_ : ObjectId::none; }
    /// Writes the text on that piece, or with no value leaves it as it was. After a refusal the player is still
    /// writing.
    std::optional<Refusal> finish_writing(const std::optional<std::string>& text);
    /// Abandons any gesture, and submits a command. A build that it places becomes the selection, as does what an undo
    /// changes.
    std::optional<Refusal> submit(Command command);

    /// Sets the selection's properties. An angle that is left out stays as `properties` shows it.
    std::optional<Refusal> set_properties(Properties properties);
    /// Shows what `set_properties` would do, as `suggest` does.
    void suggest_properties(Properties properties);
    /// The properties that the selected objects share. The size is as `filled_size` gives it, and the orientation reads
    /// as it was last set.
    [[nodiscard]] Properties properties() const;

    /// If set, an edit that would leave objects outside their claim is answered `not-allowed`, and waits for `confirm`.
    void set_confirms_claim_loss(bool confirms);
    /// What the edit that waits for `confirm` would lose; nothing if no edit is waiting.
    [[nodiscard]] std::optional<ClaimLoss> unconfirmed() const;
    /// Makes or drops the edit that is waiting because it would leave objects outside their claim.
    std::optional<Refusal> confirm(bool is_wanted);

    /// To be called with each of the room's answers, before `notice` reports the ids that the answer gave.
    void notice_answer(Sequence sequence, const Answer& answer);
    /// To be called whenever the session's world has changed.
    void notice(const Changes& changes);

    /// What shows at a pixel.
    [[nodiscard]] std::optional<Hit> aim(const Pixel& pixel) const { return sight_.pick(world(), pixel); }
    /// The pixel that is aimed at; nothing while the pointer is away.
    [[nodiscard]] std::optional<Pixel> aimed_pixel() const;
    /// The sightline of the last tap, or else of the pointer, from past any hidden objects.
    [[nodiscard]] std::optional<Sightline> aimed_line() const;
    /// As `aimed_line`, but whole.
    [[nodiscard]] std::optional<Sightline> pointer_line() const;
    /// Whether a selected object or a handle shows at a pixel.
    [[nodiscard]] bool has_selection_at(const Pixel& pixel) const;

    [[nodiscard]] const EditSession& session() const { return session_; }
    [[nodiscard]] const World& world() const { return session_.world(); }
    [[nodiscard]] Tool tool() const { return tool_; }
    /// Whether the tool is `select`, with or without handles.
    [[nodiscard]] bool is_selecting() const;
    /// Whether the tool is one of the grid tool's modes.
    [[nodiscard]] bool is_on_grid() const;
    [[nodiscard]] PieceTool& pieces() { return pieces_; }
    [[nodiscard]] const PieceTool& pieces() const { return pieces_; }
    [[nodiscard]] const EditorSettings& settings() const { return settings_; }
    [[nodiscard]] const Sight& sight() const { return sight_; }
    /// What `copy` last took.
    [[nodiscard]] Build& clipboard() { return clipboard_; }
    [[nodiscard]] const Build& clipboard() const { return clipboard_; }
    [[nodiscard]] const Selection& selection() const { return selection_; }
    /// The object under the pointer; none while a ghost shows or the pointer is on a handle.
    [[nodiscard]] ObjectId hovered() const { return hovered_; }
    [[nodiscard]] const Preview& preview() const { return preview_; }
    /// Why what is in hand cannot go where it is aimed, whichever tool holds it.
    [[nodiscard]] const std::optional<Refusal>& refusal() const;
    /// How many of the previewed objects, or else of the selected ones, are wholly under the ground.
    [[nodiscard]] std::size_t underground_count() const;
    [[nodiscard]] bool is_nudging() const { return std::holds_alternative<Nudging>(gesture_); }
    /// Whether the tool `move` holds a piece or parts.
    [[nodiscard]] bool is_carrying() const;
    [[nodiscard]] const KeyTurn& last_turn() const { return last_turn_; }
    [[nodiscard]] std::optional<Rectangle> rectangle() const;

    /// What the tool's handles, typed amounts and nudges do.
    [[nodiscard]] Adjustment::Kind adjustment_kind() const;
    /// The selection's box, along the axes that handles follow. Nothing if it is empty, or too large for one command.
    [[nodiscard]] const std::optional<Frame>& frame() const;
    [[nodiscard]] const std::vector<Handle>& handles() const { return handles_; }

private:
    struct Idle {};

    /// Pressed, and not yet moved far enough to be anything but a click.
    struct Click {
        Pixel start;
        ObjectId object;
        Vec3 point;
        bool extend;
    };

    struct Marquee {
        Rectangle rectangle;
        Pixel start;
        bool extend;
    };

    /// The selection is being dragged, or a handle is.
    struct Pull {
        std::optional<Handle> handle{};
    };

    struct Nudging {
        Vec3 direction;
    };

    /// Kept in the frame of one of the selected objects, and for a part in multiples of its size.
    struct Pivot {
        std::uint64_t selection_revision;
        Vec3 within_first;
    };
    struct KnownCount {
        std::uint64_t selection_revision;
        std::size_t count;
    };

    struct KnownFrame {
        std::uint64_t selection_revision;
        bool is_local;
        std::optional<Frame> frame;
    };

    // In editor.cpp.
    void take_up(Tool tool, std::unique_ptr<Proposal> proposal);
    void select_standing(std::vector<ObjectId> ids);
    void refresh();
    void refresh_preview(const std::optional<Pixel>& pixel);
    void refresh_handles(const std::optional<Pixel>& pixel);

    // In editor_pointer.cpp.
    void start_gesture(Click click);
    std::optional<Refusal> finish_proposal(bool extend);
    [[nodiscard]] Hit selectable_at(const Pixel& pixel) const;
    void select_clicked(const Click& click);
    void select_within(const Marquee& marquee);
    void sample(ObjectId id);

    // In editor_selection.cpp.
    [[nodiscard]] std::vector<ObjectId> with_held_groups(std::vector<ObjectId> ids) const;
    [[nodiscard]] std::vector<ObjectId> clicked_objects(ObjectId id, bool extend) const;
    void select_awaited_group();

    // In editor_grid.cpp.
    void aim_on_grid();
    std::optional<Refusal> release_on_grid();
    std::optional<Refusal> release_on_part();
    void put_back_parts();

    // In editor_properties.cpp.
    [[nodiscard]] Properties with_whole_orientation(Properties properties) const;

    EditSession& session_;
    std::unique_ptr<ConfirmingSession> confirming_;  ///< Every edit goes to the session through this.
    PieceTool pieces_;
    Tool tool_ = Tool::select;
    Tool lasting_tool_ = Tool::select;  ///< To come back to after the pipette or a paste.
    EditorSettings settings_;
    Sight sight_;
    std::optional<Pixel> pointer_;
    std::optional<Sightline> tapped_;
    bool is_cursor_captured_ = false;
    std::variant<Idle, Click, Marquee, Pull, Nudging> gesture_;
    std::unique_ptr<Proposal> proposal_;  ///< The proposal of the tool, of a pull, or of a suggestion.
    Selection selection_;
    std::vector<ObjectId> reversed_;  ///< The objects of an undo or a redo whose changes are about to be reported.
    Build clipboard_;
    Preview preview_;
    bool has_stale_verdict_ = false;
    KeyTurn last_turn_;
    ObjectId hovered_ = ObjectId::none;
    ObjectId aimed_part_ = ObjectId::none;  ///< What the carry or the remove tool is on, if that is a part.
    bool is_carrying_parts_ = false;
    std::optional<Vec3> set_angles_;
    ObjectId active_ = ObjectId::none;
    ObjectId writing_ = ObjectId::none;
    GroupId awaited_group_ = GroupId::none;
    std::optional<Pivot> pivot_;
    std::uint64_t marks_revision_ = 0;
    mutable std::optional<KnownFrame> known_frame_;
    mutable std::optional<KnownCount> known_underground_;
    std::vector<Handle> handles_;
};

}  // namespace trowel
