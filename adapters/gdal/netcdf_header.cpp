#include "adapters/gdal/netcdf_header.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace dtc::gdal {
namespace {

class ClassicHeader {
 public:
  explicit ClassicHeader(const FileBytes& file) : file_(file), version_(file.number(3, 1)) {}

  void check_size() {
    const auto records = static_cast<double>(count());
    std::vector<std::uint64_t> dimensions;
    for (std::uint64_t left = list(); left > 0; --left) {
      skip(count());
      dimensions.push_back(count());
    }
    skip_attributes();
    double fixed_end = 0;
    double first_record_end = 0;
    double record_size = 0;
    for (std::uint64_t left = list(); left > 0; --left) {
      skip(count());
      double size = 1;
      bool repeats = false;
      for (std::uint64_t rank = count(); rank > 0; --rank) {
        const std::uint64_t id = count();
        if (id >= dimensions.size()) file_.refuse_as_damaged();
        repeats = repeats || dimensions[id] == 0;
        size *= static_cast<double>(std::max<std::uint64_t>(dimensions[id], 1));
      }
      skip_attributes();
      size *= static_cast<double>(type_size());
      count();
      double& end = repeats ? first_record_end : fixed_end;
      end = std::max(end, static_cast<double>(next(version_ == 1 ? 4 : 8)) + size);
      if (repeats) record_size += size;
    }
    if (std::max(fixed_end, first_record_end + (records - 1) * record_size) >
        static_cast<double>(file_.size()))
      file_.refuse_as_damaged();
  }

 private:
  std::uint64_t next(std::size_t size) { return file_.number(std::exchange(at_, at_ + size), size); }
  std::uint64_t count() { return next(version_ == 5 ? 8 : 4); }
  std::uint64_t list() {
    next(4);
    return count();
  }
  void skip(std::uint64_t size) {
    if (size > file_.size()) file_.refuse_as_damaged();
    at_ += (size + 3) / 4 * 4;
  }
  std::uint64_t type_size() {
    constexpr std::array<std::uint64_t, 12> sizes{0, 1, 1, 2, 4, 4, 8, 1, 2, 4, 8, 8};
    const std::uint64_t type = next(4);
    if (type == 0 || type >= sizes.size()) file_.refuse_as_damaged();
    return sizes.at(type);
  }
  void skip_attributes() {
    for (std::uint64_t left = list(); left > 0; --left) {
      skip(count());
      const std::uint64_t size = type_size();
      skip(size * count());
    }
  }

  const FileBytes& file_;
  std::uint64_t version_;
  std::uint64_t at_ = 4;
};

}  // namespace

void check_classic_size(const FileBytes& file) {
  ClassicHeader(file).check_size();
}

}  // namespace dtc::gdal
