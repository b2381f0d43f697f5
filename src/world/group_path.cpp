#include "world/group_paths.hpp"

#include <trowel/world/group_path.hpp>
#include <trowel/world/object.hpp>

#include <utility>

namespace trowel {

struct GroupPath::Node {
    GroupPath parent;
    GroupId id;
    std::string name;
    GroupId outermost;
    std::size_t depth;
    bool is_sound;
};

GroupPath::GroupPath(GroupPath parent, GroupId id, std::string name) {
    const std::size_t depth = parent.depth() + 1;
    const GroupId outermost = parent.empty() ? id : parent.outermost();
    const bool is_sound = parent.is_sound() && depth <= max_group_depth && id != GroupId::none &&
                          name.size() <= max_name_bytes && parent.as_far_as(id).empty();
    node_ = std::make_shared<const Node>(Node{std::move(parent), id, std::move(name), outermost, depth, is_sound});
}

std::size_t GroupPath::depth() const {
    return empty() ? 0 : node_->depth;
}

GroupId GroupPath::id() const {
    return empty() ? GroupId::none : node_->id;
}

const std::string& GroupPath::name() const {
    static const std::string none;
    return empty() ? none : node_->name;
}

const GroupPath& GroupPath::parent() const {
    return empty() ? *this : node_->parent;
}

GroupId GroupPath::outermost() const {
    return empty() ? GroupId::none : node_->outermost;
}

const GroupPath& GroupPath::first(std::size_t count) const {
    const GroupPath* path = this;
    while (path->depth() > count) {
        path = &path->parent();
    }
    return *path;
}

const GroupPath& GroupPath::as_far_as(GroupId group) const {
    const GroupPath* path = this;
    while (!path->empty() && path->id() != group) {
        path = &path->parent();
    }
    return *path;
}

bool GroupPath::is_sound() const {
    return empty() || node_->is_sound;
}

bool GroupPath::has_same_groups(const GroupPath& other) const {
    return depth() == other.depth() && id() == other.id() && name() == other.name() && parent() == other.parent();
}

GroupPath group_path_of(const Object& object) {
    return std::visit([](const auto& either) { return whole_path_of(either); }, object);
}

void set_group_path(Object& object, const GroupPath& path) {
    std::visit([&](auto& either) { put_in_groups(either, path); }, object);
}

}  // namespace trowel
