#pragma once

#include <trowel/world/changes.hpp>

namespace trowel {

/// What one save changed, kept until every page has been told. Pages get objects as they then are, so only their ids
/// are kept.
struct News {
    explicit News(std::vector<Changes> changes);

    std::vector<ObjectId> objects;
    std::vector<GroupId> left_groups;  ///< That have lost a member.
    std::vector<std::string> blueprints;
    Changes others;  ///< Of players, areas and traits.
};

}  // namespace trowel
