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
    translate,  ///< This and the next two are `select`, with handles.
    turn,
    resize,
    build,    ///< Click to place the ghost of a part.
    paint,    ///< Click or brush over parts to give them the settings' look.
    pipette,  ///< Click to take the settings from a part, or a piece in hand.
    paste,    ///< Click to put down what `Editor::hold` was given.
    place,    ///< This and the next two are the modes of the grid tool.
    move,
    remove,
};

/// Judging takes time for each object, which a drag step does not.
inline constexpr std::size_t most_judged_while_dragged = 1000;
/// The pixels that a pressed pointer may stray and still click.
inline constexpr double click_slop = 4;

/// Objects that are drawn as they would be.
struct Ghost {
    /// Its address stays the same for as long as its objects do, so that a large one is drawn once and then only moved.
    std::shared_ptr<const Build> build;
    Vec3 offset{0};
    Price price{};
    bool replaces_selection = false;  ///< As while that is being resized.
};

/// What letting go or clicking would do, to be shown before it does.
struct Preview {
    std::optional<Ghost> ghost{};
    std::optional<Motion> motion{};  ///< From where the selection stands to where it is to be drawn.
    std::optional<double> amount{};  ///< By which a handle has been pulled.
    std::optional<Refusal> refusal{};
    bool is_judged = true;  ///< False for more than `most_judged_while_dragged` objects, until `Editor::judge_preview`.
    ClaimLoss claim_loss{};
    std::size_t underground = 0;  ///< How many of its objects would be wholly under the ground.
};

/// The last time that a key turned what is in hand. That is complete at once, and a front end may ease into it.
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

    /// A tool that the game has no use for is not taken up, nor is `paste`.
    void set_tool(Tool tool);
    /// Takes up the paste tool. The build is not empty.
    void hold(Build build);
    void set_settings(EditorSettings settings);
    void set_view(const View& view);
    /// Hides what is built above a height, so that the pointer reaches what is under it.
    void set_cut(std::optional<double> height);

    void move_pointer(const Pixel& pixel);
    /// Aims the ghost or the grid tool at what shows there now, and keeps that aim as the camera moves.
    void tap(const Pixel& pixel);
    /// While the cursor is captured, the aim is from the middle of the viewport.
    void set_cursor_captured(bool captured);
    /// The pointer has left the viewport.
    void lose_pointer();
    /// With `extend`, as when shift is held, the selection is added to instead of replaced, and a paste stays in hand.
    void press(bool extend);
    /// Ends a click, a rectangle or a drag.
    std::optional<Refusal> release();
    /// Puts down the ghost of a part or a paste where it shows, as a button on the screen does.
    std::optional<Refusal> put_down();
    /// As `nudge`, for a key that is down and may repeat. The steps show at once, and are one command at `release`.
    std::optional<Refusal> hold_nudge(const Vec3& direction);
    /// Abandons a drag or a rectangle, leaving all as it was. False if nothing was in progress.
    bool cancel();
    /// As `cancel`, and a piece that was picked up is put back. For when the connection is lost.
    void interrupt();
    /// Steps back once: out of a gesture, else a held piece, else the tool, else out of the selection.
    void back_out();
    /// A quarter turn about the axis nearest to this: of the ghost, of what is dragged, or else of the selection.
    std::optional<Refusal> turn(const Vec3& axis);
    /// Across the world's x, y or z, through its middle: the paste in hand, or else the selection.
    std::optional<Refusal> mirror(int axis);
    /// To be called once the pointer has come to rest, if the preview is not yet judged.
    void judge_preview();

    /// Shows what a button or a slider is about to do, with its verdict, until the next press, edit or selection.
    /// Nothing takes that back. Only while `is_selecting`.
    void suggest(std::optional<Command> command);

    /// Exactly these, whatever their groups.
    void select(std::vector<ObjectId> ids);
    /// Abandons any gesture first. A build that it places is then the selection, as is what an undo changes.
    std::optional<Refusal> submit(Command command);

    /// Sets the selection's properties. An angle that is left out stays as `properties` shows it.
    std::optional<Refusal> set_properties(Properties properties);
    /// Shows what `set_properties` would do, as `suggest` does.
    void suggest_properties(Properties properties);
    /// What the selection agrees on. Its size is as `filled_size` gives it, and its orientation reads as it was last
    /// set.
    [[nodiscard]] Properties properties() const;

    /// If set, an edit that would leave objects outside their claim is answered `not-allowed`, and waits for `confirm`.
    void set_confirms_claim_loss(bool confirms);
    /// What the edit that is waiting would lose; nothing if none is.
    [[nodiscard]] std::optional<ClaimLoss> unconfirmed() const;
    /// Makes the edit that is waiting, or drops it.
    std::optional<Refusal> confirm(bool is_wanted);

    /// To be called with each of the room's answers, before `notice` tells of the ids that it gave.
    void notice_answer(Sequence sequence, const Answer& answer);
    /// To be called whenever the session's world has changed.
    void notice(const Changes& changes);

    /// What shows at a pixel.
    [[nodiscard]] std::optional<Hit> aim(const Pixel& pixel) const { return sight_.pick(world(), pixel); }
    /// Nothing while the pointer is away.
    [[nodiscard]] std::optional<Pixel> aimed_pixel() const;
    /// The last tap's, or else the pointer's.
    [[nodiscard]] std::optional<Sightline> aimed_line() const;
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
    /// What the pointer is on, except while a ghost or a handle is.
    [[nodiscard]] ObjectId hovered() const { return hovered_; }
    [[nodiscard]] const Preview& preview() const { return preview_; }
    /// Why what is in hand cannot go where it is aimed, whichever tool holds it.
    [[nodiscard]] const std::optional<Refusal>& refusal() const;
    /// How many of the previewed objects, or else of the selected ones, are wholly under the ground.
    [[nodiscard]] std::size_t underground_count() const;
    [[nodiscard]] bool is_nudging() const { return std::holds_alternative<Nudging>(gesture_); }
    /// Whether the carry tool holds a piece or parts.
    [[nodiscard]] bool is_carrying() const;
    [[nodiscard]] const KeyTurn& last_turn() const { return last_turn_; }
    [[nodiscard]] std::optional<Rectangle> rectangle() const;

    /// What the tool's handles, typed amounts and nudges do.
    [[nodiscard]] Adjustment::Kind adjustment_kind() const;
    /// The selection's, along the axes that those follow. Nothing if it is empty, or too large for one command.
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
    void select_clicked(const Click& click);
    void select_within(const Marquee& marquee);
    void sample(ObjectId id);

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
    std::unique_ptr<Proposal> proposal_;  ///< The tool's own, a pull's, or a suggestion.
    Selection selection_;
    std::vector<ObjectId> reversed_;  ///< By an undo or a redo whose changes are about to be told.
    Build clipboard_;
    Preview preview_;
    bool has_stale_verdict_ = false;
    KeyTurn last_turn_;
    ObjectId hovered_ = ObjectId::none;
    ObjectId aimed_part_ = ObjectId::none;  ///< What the carry or the remove tool is on, if that is a part.
    bool is_carrying_parts_ = false;
    std::optional<Vec3> set_angles_;
    mutable std::optional<KnownFrame> known_frame_;
    mutable std::optional<KnownCount> known_underground_;
    std::vector<Handle> handles_;
};

}  // namespace trowel
