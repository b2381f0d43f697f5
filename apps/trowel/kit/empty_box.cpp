#include "kit/empty_box.hpp"

#include <algorithm>

namespace trowel::app {
namespace {

/// For each run of levels, it finds the largest rectangle that is empty on all of them, by the histogram method.
class EmptyBoxSearch {
public:
    EmptyBoxSearch(const Voxels& voxels, const CellRange& range, double thinnest)
        : voxels_(voxels), range_(range), thinnest_(thinnest), columns_(static_cast<std::size_t>(range.size().x)) {}

    [[nodiscard]] std::optional<CellRange> run() {
        for (int bottom = range_.low.y; bottom <= range_.high.y; ++bottom) {
            is_empty_.assign(columns_ * static_cast<std::size_t>(range_.size().z), 1);
            for (int top = bottom; top <= range_.high.y && add_level(top); ++top) {
                search_rows(bottom, top);
            }
        }
        return best_;
    }

private:
    /// False if nothing is left that is empty on every level.
    bool add_level(int y) {
        bool has_any = false;
        auto flag = is_empty_.begin();
        CellRange{{range_.low.x, y, range_.low.z}, {range_.high.x, y, range_.high.z}}.for_each([&](const Cell& voxel) {
            *flag = *flag != 0 && voxels_.content(voxel).empty() ? 1 : 0;
            has_any = *flag++ != 0 || has_any;
        });
        return has_any;
    }

    void search_rows(int bottom, int top) {
        std::vector<int> depths(columns_ + 1, 0);
        std::vector<std::size_t> rising;
        auto flag = is_empty_.begin();
        for (int z = range_.low.z; z <= range_.high.z; ++z) {
            for (std::size_t column = 0; column <= columns_; ++column) {
                depths[column] = column < columns_ && *flag++ != 0 ? depths[column] + 1 : 0;
                while (!rising.empty() && depths[rising.back()] >= depths[column]) {
                    const int depth = depths[rising.back()];
                    rising.pop_back();
                    const int first = range_.low.x + static_cast<int>(rising.empty() ? 0 : rising.back() + 1);
                    if (depth > depths[column]) {
                        consider(
                            {{first, bottom, z - depth + 1}, {range_.low.x + static_cast<int>(column) - 1, top, z}});
                    }
                }
                rising.push_back(column);
            }
            rising.clear();
        }
    }

    void consider(const CellRange& box) {
        const Vec3 size = voxels_.space_of(box).size();
        const double volume = size.x * size.y * size.z;
        // A sheet is one voxel thick, and a hole in it can be no thicker.
        const Vec3 least = glm::min(Vec3{thinnest_}, voxels_.space_of(range_).size());
        if (volume > best_volume_ && glm::all(glm::greaterThanEqual(size, least))) {
            best_volume_ = volume;
            best_ = box;
        }
    }

    const Voxels& voxels_;
    CellRange range_;
    double thinnest_;
    std::size_t columns_;
    std::vector<std::uint8_t> is_empty_;  ///< For each column of voxels, on all the levels so far.
    std::optional<CellRange> best_;
    double best_volume_ = 0;
};

}  // namespace

std::optional<CellRange> largest_empty_box(const Voxels& voxels, const CellRange& range, double thinnest) {
    return EmptyBoxSearch(voxels, range, thinnest).run();
}

}  // namespace trowel::app
