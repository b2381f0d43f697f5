#include "rules/bodies.hpp"

namespace trowel {
namespace {

Body body_from(ObjectId id, const PieceKind* kind, bool is_free, const Pose& pose, std::vector<Solid> collider) {
    static const PieceKind lost;
    Body body{id, kind != nullptr ? kind : &lost, is_free, pose.spot(), std::move(collider)};
    const std::optional<Hinge>& hinge = body.kind->hinge;
    body.steady_solids = hinge ? std::min(hinge->fixed_colliders, body.solids.size() - 1) : body.solids.size();
    for (Solid& solid : body.solids) {
        solid = pose.place(solid);
        body.bounds.include(bounds_of(solid));
    }
    return body;
}

Body body_from(ObjectId id, const Solid& solid, bool is_anchored) {
    return {id, nullptr, false, solid.spot(), {solid}, is_anchored ? 1U : 0U, bounds_of(solid)};
}

Bounds bounds_with_sockets(const Body& body) {
    Bounds bounds = body.bounds;
    for (const PieceSocket& socket : body.kind != nullptr ? body.kind->sockets : std::span<const PieceSocket>()) {
        const Vec3 point = body.frame.position + body.frame.rotation.matrix() * socket.position;
        bounds.include({point, point});
    }
    return bounds;
}

}  // namespace

Body body_of(ObjectId id, const Object& object, const Grid& grid) {
    if (const auto* part = std::get_if<Part>(&object)) {
        return body_from(id, part->solid, part->anchored);
    }
    const auto& piece = std::get<Piece>(object);
    return body_from(id, grid.kind_named(piece.name), piece.is_free(), pose_of(piece, grid.lattice),
                     grid.collider_of(piece));
}

BodyIndex::BodyIndex(const World& world, std::span<const Edit> edits, WorkMeter& meter) : world_(world), meter_(meter) {
    for (const Edit& edit : edits) {
        absent_.push_back(edit.id);
        if (const Object* object = edit.arriving()) {
            arrivals_.push_back(body_of(edit.id, *object, world.grid()));
            meter.add_unlimited(8 * arrivals_.back().solids.size());
        }
    }
    if (arrivals_.size() > 1) {
        std::vector<TreeItem> items;
        items.reserve(arrivals_.size());
        for (const Body& body : arrivals_) {
            items.push_back({Box::around(bounds_with_sockets(body)), static_cast<std::uint32_t>(items.size())});
        }
        tree_.emplace(std::move(items), Tree::Build::quick);
    }
}

const Body& BodyIndex::arrival(ObjectId id) const {
    return *std::ranges::lower_bound(arrivals_, id, {}, &Body::id);
}

bool BodyIndex::is_among(const Body& body, Among among) {
    if (among == Among::objects || body.kind == nullptr) {
        return among == Among::objects;
    }
    return among == Among::pieces || (among == Among::free_pieces ? body.is_free : !body.kind->sockets.empty());
}

bool BodyIndex::has_piece(std::uint32_t row, Among among) const {
    const PieceTable& pieces = WorldInternals::pieces(world_);
    const PieceKind* kind = pieces.kind_at(row);
    return (among != Among::free_pieces || pieces.is_free(row)) &&
           (among != Among::pieces_with_sockets || (kind != nullptr && !kind->sockets.empty())) &&
           !is_absent(pieces.id_at(row));
}

Body BodyIndex::body_of_piece(std::uint32_t row) const {
    const PieceTable& pieces = WorldInternals::pieces(world_);
    const std::span<const Solid> collider = pieces.collider_at(row);
    meter_.spend(4 * collider.size());
    return body_from(pieces.id_at(row), pieces.kind_at(row), pieces.is_free(row), pieces.pose_at(row),
                     {collider.begin(), collider.end()});
}

Body BodyIndex::body_of_part(std::uint32_t row) const {
    const PartTable& parts = WorldInternals::parts(world_);
    return body_from(parts.id_at(row), parts.solid(row, 0), !world_.is_loose(parts.id_at(row)));
}

}  // namespace trowel
