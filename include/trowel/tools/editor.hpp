#pragma once

#include <trowel/rules/edit_session.hpp>
#include <trowel/rules/import.hpp>
#include <trowel/tools/dragger.hpp>
#include <trowel/tools/piece_tool.hpp>
#include <trowel/tools/selection.hpp>
#include <trowel/tools/view.hpp>

namespace trowel {

enum class Tool : std::uint8_t {
    select,  ///< Click, shift-click or draw a rectangle to select; drag to move.
    build,   ///< Click to place the ghost of a part.
    place,   ///< This and the next two are the modes of the grid tool.
    move,
    remove,
};

/// Judging takes time for each object, which a drag step does not.
inline constexpr std::size_t most_judged_while_dragged = 1000;

struct EditorSettings {
    Part part{};  ///< What the build tool places; its position and rotation come from the aim.
    double build_increment = default_increment;
    double drag_increment = default_increment;
    double aim_distance = 5000;
    double click_slop = 4;  ///< The pixels that a pressed pointer may stray and still click.
};

struct Ghost {
    Part part;
    std::optional<Refusal> refusal;  ///< Why it could not be placed here.
};

/// Turns one player's pointer into selections, ghosts, drags and commands. A front end forwards input to it, and
/// draws what it then shows.
class Editor {
public:
    /// The session must outlive the editor.
    explicit Editor(EditSession& session) : session_(session), pieces_(session) {}

    /// A tool that the game has no use for is not taken up.
    void set_tool(Tool tool);
    void set_settings(EditorSettings settings);
    void set_view(const View& view);

    void move_pointer(const Pixel& pixel);
    /// Aims the grid tool at what shows there now, and keeps that aim as the camera moves.
    void tap(const Pixel& pixel);
    /// While the cursor is captured, the aim is from the middle of the viewport.
    void set_cursor_captured(bool captured);
    /// The pointer has left the viewport.
    void lose_pointer();
    /// With `extend`, as when shift is held, the selection is added to instead of replaced.
    void press(bool extend);
    /// Ends a click, a rectangle or a drag.
    std::optional<Refusal> release();
    /// Abandons a drag or a rectangle, leaving all as it was. False if nothing was in progress.
    bool cancel();
    /// Steps back once: out of a gesture, else a held piece, else the tool, else out of the selection.
    void back_out();

    void select(std::vector<ObjectId> ids);
    std::optional<Refusal> delete_selection();

    /// To be called with each of the room's answers, before `notice` tells of the ids that it gave.
    void notice_answer(Sequence sequence, const std::optional<Refusal>& refusal, const IdRange& provisional,
                       const IdRange& confirmed);
    /// To be called whenever the session's world has changed.
    void notice(const Changes& changes);

    /// What shows at a pixel, within the aim distance.
    [[nodiscard]] std::optional<Hit> aim(const Pixel& pixel) const;
    /// Where a file dropped at a pixel is to stand: there, or further from the viewer.
    [[nodiscard]] Landing landing_at(const Pixel& pixel) const;

    [[nodiscard]] Tool tool() const { return tool_; }
    /// Whether the tool is one of the grid tool's modes.
    [[nodiscard]] bool is_on_grid() const { return tool_ >= Tool::place; }
    [[nodiscard]] PieceTool& pieces() { return pieces_; }
    [[nodiscard]] const PieceTool& pieces() const { return pieces_; }
    [[nodiscard]] const EditorSettings& settings() const { return settings_; }
    [[nodiscard]] const Selection& selection() const { return selection_; }
    [[nodiscard]] const std::optional<Ghost>& ghost() const { return ghost_; }
    /// What the pointer is on, except while a part's ghost is.
    [[nodiscard]] ObjectId hovered() const { return hovered_; }
    /// During a drag, how far from where it stands the selection is to be drawn.
    [[nodiscard]] std::optional<Vec3> drag_offset() const;
    /// Why it could not be put down there. A selection of more than `most_judged_while_dragged` is judged on release.
    [[nodiscard]] std::optional<Refusal> drag_refusal() const;
    [[nodiscard]] std::optional<Rectangle> rectangle() const;

private:
    struct Idle {};

    /// Pressed, and not yet moved far enough to be anything but a click.
    struct Click {
        Pixel start;
        ObjectId object;
        Vec3 point;
        bool extend;
    };

    /// Where a selection is held. It moves with its object, should somebody else move that meanwhile.
    struct Grip {
        ObjectId object;
        Vec3 object_position;
        Vec3 from_object;
    };

    struct Drag {
        Dragger dragger;
        Grip grip;
        Vec3 offset;
        std::optional<Refusal> refusal{};
    };

    struct Marquee {
        Rectangle rectangle;
        Pixel start;
        bool extend;
    };

    [[nodiscard]] std::optional<Pixel> aimed_pixel() const;
    void refresh();
    void follow(Drag& drag, const Ray& ray);
    void refresh_aim(const Pixel& pointer);
    void start_gesture(Click click);
    void grab(Grip grip);
    std::optional<Refusal> release_on_grid();
    std::optional<Refusal> finish(const Click& click);
    void finish(const Marquee& marquee);

    EditSession& session_;
    PieceTool pieces_;
    Tool tool_ = Tool::select;
    EditorSettings settings_;
    View view_;
    std::optional<Pixel> pointer_;
    std::optional<Ray> tapped_;
    bool is_cursor_captured_ = false;
    std::variant<Idle, Click, Drag, Marquee> gesture_;
    Selection selection_;
    std::optional<Ghost> ghost_;
    ObjectId hovered_ = ObjectId::none;
};

}  // namespace trowel
