#pragma once

#include <trowel/rules/structure.hpp>
#include <trowel/tools/warnings.hpp>

#include <functional>

namespace trowel {

enum class PieceMode : std::uint8_t {
    place,    ///< Puts down the piece in hand, new or out of storage.
    move,     ///< Picks up the aimed piece, and then puts it down.
    remove,   ///< Stores or demolishes the aimed piece.
    repair,   ///< Repairs the aimed piece.
    upgrade,  ///< Upgrades the aimed piece. Rotating goes through the kinds that it can become.
};

struct PieceToolOptions {
    bool show_areas = true;
    Color allowed_color = Color::from_rgb(0xFFFFFF);  ///< The ghost's colour where it is allowed.
    Color refused_color = Color::from_rgb(0xFF3B30);
    double aim_distance = 1000;
    bool remove_stores = true;          ///< Whether removing a piece stores it, or else demolishes it.
    std::function<void()> on_cancel{};  ///< Called after each cancel, so that a game can leave its build mode.
    /// Whether an `Editor` also carries and removes parts with this tool. A part cannot be stored, so it is demolished.
    bool includes_parts = false;
    /// Whether choosing a piece that has a price takes one out of the player's storage, if there is one.
    bool prefers_stored = false;
    bool snaps = true;  ///< Whether free pieces join sockets, and move in steps.
};

/// All that a HUD shows of the tool.
struct PieceToolState {
    PieceMode mode = PieceMode::place;
    std::string piece{};  ///< The name of the piece in hand; empty if there is none.
    std::string variant{};
    int turns = 0;                   ///< Quarter turns, or for a free piece how many times it has been rotated.
    ObjectId held = ObjectId::none;  ///< The id of the piece in hand, if it already exists, standing or stored.

    std::optional<Placement> aimed{};  ///< Where the piece in hand would go, or where the target stands.
    ObjectId target = ObjectId::none;  ///< What would be picked up, removed, repaired or upgraded.
    bool ends_claim = false;           ///< Whether removing the target would give up the land that it claims.
    std::vector<Piece> ghosts{};       ///< What would be put down: one piece, or a run in a drag. Otherwise the target.
    Price price{};                     ///< The price of all the ghosts if they are new, or of a repair or an upgrade.
    std::optional<Refusal> refusal{};  ///< The client's own refusal, or else the room's for this slot.
    bool pending = false;              ///< Whether a command is waiting for the room's answer.
    std::size_t stranded = 0;          ///< `ClaimLoss::stranded`, if a claim's piece would be removed or put down.
    Price refund{};                    ///< What demolishing the target would pay back.
    SupportPreview support{};          ///< What a confirm would do to support.
};

/// The grid tool's state machine. A front end gives it rays and presses, and draws its state.
class PieceTool {
public:
    /// The session must outlive the tool.
    explicit PieceTool(EditSession& session) : session_(session) {}

    [[nodiscard]] const PieceToolOptions& options() const { return options_; }
    void set_options(PieceToolOptions options);
    [[nodiscard]] const PieceToolState& state() const { return state_; }

    /// Switches mode, and puts back any piece that is held.
    void set_mode(PieceMode mode);
    /// Takes a palette piece in hand, to place new ones.
    void hold_new(std::string name, std::string variant = {});
    /// Takes a stored piece in hand. Once it is down, the next like it follows.
    void hold_stored(ObjectId id);
    void set_variant(std::string variant);

    /// Aims along a ray, up to `length` and the aim distance. No ray, as when the pointer has left, aims at nothing.
    void aim(const std::optional<Ray>& ray, double length = unlimited);
    /// Makes a piece that was picked up follow the pointer by its base, which suits a tap, and no longer by the point
    /// where it was grabbed.
    void forget_grab();
    void rotate();
    /// Starts a press, which `release` confirms. Between them, moving the aim lays a run of walls or floors.
    void press();
    /// Confirms a press, and returns the client's own refusal, if any. The room's comes through `notice_answer`.
    std::optional<Refusal> release();
    /// Abandons a press, and nothing else. False if there was none.
    bool abandon();
    /// Abandons a press, puts back a held piece and forgets the room's refusal. Then it calls `on_cancel`.
    void cancel();

    /// To be called with each of the room's answers, and the ids that it gave.
    void notice_answer(Sequence sequence, const Answer& answer);
    /// To be called whenever the session's world has changed.
    void refresh();

private:
    /// Where the aim was at a press.
    struct Anchor {
        Placement placement;
        Vec3 point;
    };

    struct Sent {
        Sequence sequence;
        std::optional<Placement> aimed;
        ObjectId held;
    };

    struct RoomRefusal {
        std::optional<Placement> aimed;
        Refusal refusal;
    };

    [[nodiscard]] bool has_piece_in_hand() const { return puts_down() && !state_.piece.empty(); }
    [[nodiscard]] bool puts_down() const { return state_.mode == PieceMode::place || state_.mode == PieceMode::move; }
    [[nodiscard]] std::optional<Hit> cast() const;
    [[nodiscard]] std::optional<Placement> aim_in_hand(const PieceKind& kind) const;
    [[nodiscard]] std::optional<Placement> aim_free_in_hand(const PieceKind& kind) const;
    [[nodiscard]] Piece piece_in_hand() const;
    [[nodiscard]] std::vector<Placement> run_from(const Anchor& anchor, const Form& form) const;
    [[nodiscard]] std::optional<Command> command() const;
    [[nodiscard]] std::optional<Refusal> check(const Command& wanted) const;
    void take(ObjectId id);
    void empty_hand();
    void show_piece_in_hand();
    void show_target();
    void show_upgrade(Piece piece);
    void show_refusal();
    void show_support(const std::optional<Command>& wanted);
    void hide_ghost_on_last_placed();
    void take_stored_before_buying();
    void take_next_stored();
    void take_like_stored(const PieceToolState& like);

    EditSession& session_;
    PieceToolOptions options_;
    PieceToolState state_;
    std::string chosen_piece_;  ///< From the palette, to come back to after moving or removing.
    std::string chosen_variant_;
    std::optional<Ray> ray_;
    double ray_length_ = unlimited;
    bool is_pressed_ = false;
    int upgrade_choice_ = 0;
    /// The target and the revisions of the world for which `state_.support` is of a removal.
    std::optional<std::tuple<ObjectId, std::uint64_t, std::uint64_t>> previewed_removal_;
    bool is_from_storage_ = false;  ///< Whether the held piece was stored when it was taken in hand.
    std::optional<Vec3> grabbed_point_;
    std::vector<ObjectId> in_hand_;  ///< The held piece and what it carries, which the aim passes through.
    std::optional<Anchor> anchor_;
    std::optional<Placement> last_placed_;  ///< Where the aim rested after the last confirm, until it moves on.
    std::vector<Sent> sent_;
    std::optional<RoomRefusal> room_refusal_;
};

}  // namespace trowel
