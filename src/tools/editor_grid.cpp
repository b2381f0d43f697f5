#include "tools/proposals/proposal.hpp"

#include <trowel/rules/free_pieces.hpp>

#include <utility>

// The grid tool within the editor. `PieceTool` knows only pieces, so carrying and removing parts is done here.
namespace trowel {

bool Editor::is_carrying() const {
    return tool_ == Tool::move && (is_carrying_parts_ || pieces_.state().held != ObjectId::none);
}

void Editor::aim_on_grid() {
    std::optional<Sightline> line = is_on_grid() && !is_carrying_parts_ ? aimed_line() : std::nullopt;
    if (line && tool_ != Tool::place && !is_carrying() && !sight_.locked.empty() &&
        sight_.locked.contains(world(), Sight::aim_along(world(), *line).value_or(Hit()).object)) {
        line.reset();
    }
    pieces_.aim(line ? std::optional(line->ray) : std::nullopt, line ? line->length : unlimited);
    if ((tool_ != Tool::move && tool_ != Tool::remove) || is_carrying_parts_) {
        return;
    }
    const ObjectId id = line && !is_carrying() && pieces_.options().includes_parts
                            ? Sight::aim_along(world(), *line).value_or(Hit()).object
                            : ObjectId::none;
    const std::optional<Part> part = world().part(id);
    const ObjectId before = std::exchange(aimed_part_, part ? id : ObjectId::none);
    if (before == aimed_part_ && !has_stale_verdict_) {
        return;
    }
    // To pick a part up is judged as moving it to where it stands.
    const Command command = tool_ == Tool::remove ? Command(Demolish{{id}}) : Translate{{id}};
    proposal_ = part ? propose_for_part(command, *part) : nullptr;
    has_stale_verdict_ = part.has_value();
}

std::optional<Refusal> Editor::release_on_grid() {
    const Sequence before = session_.last_sequence();
    const std::optional<Refusal> refusal = proposal_ ? release_on_part() : pieces_.release();
    // Otherwise a second tap on Place would buy another, beside the first.
    if (session_.last_sequence() != before) {
        tapped_.reset();
        const IdRange made = session_.last_created();
        if (const std::optional<Piece> piece = world().piece(made.first);
            made.count == 1 && piece && world().grid().sign_on(*piece)) {
            start_writing(made.first);
        }
    }
    refresh();
    return refusal;
}

std::optional<Refusal> Editor::release_on_part() {
    if (!pieces_.abandon()) {
        return std::nullopt;
    }
    if (tool_ == Tool::remove || is_carrying_parts_) {
        std::optional<Command> command = proposal_->command();
        const std::optional<Refusal> refusal = command ? submit(std::move(*command)) : std::nullopt;
        if (!refusal) {
            put_back_parts();
        }
        return refusal;
    }
    const std::optional<Hit> grabbed = Sight::aim_along(world(), aimed_line().value_or(Sightline()));
    if (preview_.refusal || !grabbed) {
        return preview_.refusal;
    }
    selection_.set(with_carried(world(), with_held_groups({aimed_part_})));
    proposal_ = propose_drag(*this, aimed_part_, grabbed->point);
    proposal_->regrab();
    is_carrying_parts_ = true;
    has_stale_verdict_ = true;
    return std::nullopt;
}

void Editor::put_back_parts() {
    if (std::exchange(is_carrying_parts_, false)) {
        proposal_.reset();
        selection_.set({});
        aimed_part_ = ObjectId::none;
        refresh();
    }
}

}  // namespace trowel
