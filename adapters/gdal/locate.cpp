#include "adapters/gdal/locate.hpp"

#include <cpl_string.h>
#include <cpl_vsi.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "adapters/gdal/call.hpp"
#include "services/base/plain_text.hpp"

namespace dtc::gdal {
namespace {

namespace fs = std::filesystem;
using Extensions = std::span<const std::string_view>;

constexpr std::size_t max_files = 100'000;

void check_file_count(std::size_t count, const std::string& label) {
  if (count > max_files) refuse(ErrorCode::limit_exceeded, {label, ": it holds over ", max_files, " files"});
}

bool has_extension(std::string_view name, Extensions extensions) {
  std::string lower = lower_case(name);
  if (lower.ends_with(".gz")) lower.resize(lower.size() - 3);
  return std::ranges::any_of(extensions, [&](std::string_view ending) { return lower.ends_with(ending); });
}

/// Such as the "._name" twins that macOS puts in archives.
bool is_hidden(const fs::path& name) {
  return name.filename().string().starts_with('.');
}

/// The number of entries in a zip's 64-bit end record, which it needs from 65,536 on. Without one, zero.
std::uint64_t stated_entries(const std::string& path) {
  // A zip ends in that record, its locator, the plain end record and a comment (PKWARE's APPNOTE, 4.3.14-16).
  constexpr std::size_t record = 56;
  constexpr std::size_t locator = 20;
  constexpr std::size_t longest_end = record + locator + 22 + 65'535;
  const std::uintmax_t size = fs::file_size(path);
  std::string tail(std::min<std::uintmax_t>(size, longest_end), '\0');
  std::ifstream(path, std::ios::binary)
      .seekg(static_cast<std::streamoff>(size - tail.size()))
      .read(tail.data(), std::ssize(tail));
  const std::size_t end = tail.rfind("PK\x05\x06");
  if (end == std::string::npos || end < record + locator) return 0;
  const std::string_view fields = std::string_view(tail).substr(end - locator - record);
  if (!fields.starts_with("PK\x06\x06") || !fields.substr(record).starts_with("PK\x06\x07")) return 0;
  std::uint64_t count = 0;
  for (std::size_t i = 8; i-- > 0;) count = count << 8U | static_cast<unsigned char>(fields[32 + i]);
  return count;
}

std::vector<Source> zip_members(const std::string& path, const std::string& label) {
  // The time that GDAL takes to list them grows with the square of their number.
  check_file_count(stated_entries(path), label);
  const GdalCall call;
  const std::string root = "/vsizip/{" + path + "}/";
  const CPLStringList names(VSIReadDirRecursive(root.substr(0, root.size() - 1).c_str()));
  check_file_count(names.size(), label);
  std::vector<Source> members;
  for (int i = 0; i < names.size(); ++i) {
    const std::string name = names[i];
    if (name.ends_with('/') || is_hidden(name)) continue;
    std::string address = lower_case(name).ends_with(".gz") ? "/vsigzip/" + root : root;
    members.push_back({address.append(name), (fs::path(label) / name).string(), name});
  }
  if (members.empty()) refuse_file(label, {"the zip is truncated, damaged or empty"});
  std::ranges::sort(members, {}, &Source::member);
  return members;
}

/// SQLite reads the missing end of a page as zeros. Its header gives the pages' size and number, big-endian.
std::uint64_t sqlite_size(std::span<const char> header) {
  const auto number = [&](std::size_t offset, std::size_t size) {
    std::uint64_t value = 0;
    for (const char byte : header.subspan(offset, size))
      value = value << 8U | static_cast<unsigned char>(byte);
    return value;
  };
  return (number(16, 2) == 1 ? 65536 : number(16, 2)) * number(28, 4);
}

/// Goes by the first bytes, since downloads are often misnamed.
std::vector<Source> contents(const std::string& path, const std::string& label) {
  std::ifstream file(path, std::ios::binary);
  if (!file) refuse_file(label, {"the file cannot be opened for reading"});
  std::array<char, 32> start{};
  file.read(start.data(), start.size());
  const std::string_view magic(start.data(), static_cast<std::size_t>(file.gcount()));
  if (magic.empty()) refuse_file(label, {"the file is empty"});
  if (magic.starts_with("PK\x03\x04")) return zip_members(path, label);
  if (magic.starts_with("SQLite format 3") && fs::file_size(path) < sqlite_size(start)) {
    refuse_file(label, {"the GeoPackage is truncated"});
  }
  return {{magic.starts_with("\x1f\x8b") ? "/vsigzip/" + path : path, label, {}}};
}

std::vector<Source> folder_contents(const fs::path& folder, const std::string& label, Extensions extensions) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string path = entry->path().string();
    const bool wanted = lower_case(path).ends_with(".zip") || has_extension(path, extensions);
    if (is_hidden(path) || !wanted || entry->is_directory()) continue;
    files.push_back(entry->path());
    check_file_count(files.size(), label);
  }
  if (error) refuse_file(label, {"the folder cannot be read: ", error.message()});
  std::vector<Source> sources;
  for (const fs::path& file : files) {
    for (Source& source : contents(file.string(), (label / file.lexically_relative(folder)).string())) {
      if (source.member.empty() || has_extension(source.member, extensions)) {
        sources.push_back(std::move(source));
      }
    }
    check_file_count(sources.size(), label);
  }
  if (sources.empty()) {
    refuse_file(label,
                {"the folder has no file that ends in ", listed({extensions.begin(), extensions.end()})});
  }
  std::ranges::sort(sources, {}, &Source::label);
  return sources;
}

}  // namespace

std::string local_path(const fs::path& path) {
  if (path.empty()) refuse(ErrorCode::bad_file, {"the file's name is empty"});
  const std::string absolute = fs::absolute(path).string();
  if (absolute.find("://") != std::string::npos || absolute.starts_with("/vsi")) {
    refuse_file(path.string(), {"only local files are used, and no URLs or /vsi paths"});
  }
  return absolute;
}

std::string start_of(const std::string& address, std::size_t most) {
  const GdalCall call;
  const std::unique_ptr<VSILFILE, int (*)(VSILFILE*)> file(VSIFOpenL(address.c_str(), "rb"), VSIFCloseL);
  std::string bytes(most, '\0');
  bytes.resize(file ? VSIFReadL(bytes.data(), 1, most, file.get()) : 0);
  return bytes;
}

std::vector<Source> locate(const fs::path& path, Extensions extensions) {
  const std::string absolute = local_path(path);
  const std::string label = path.string();
  std::error_code error;
  const fs::file_status status = fs::status(absolute, error);
  if (status.type() == fs::file_type::not_found) refuse_file(label, {"there is no such file"});
  if (error) refuse_file(label, {error.message()});
  if (fs::is_directory(status)) return folder_contents(absolute, label, extensions);
  if (!fs::is_regular_file(status)) refuse_file(label, {"it is neither a file nor a folder"});

  std::vector<Source> sources = contents(absolute, label);
  if (sources.size() == 1) return sources;
  std::vector<std::string> names;
  names.reserve(sources.size());
  for (const Source& source : sources) names.push_back(source.member);
  std::erase_if(sources, [&](const Source& source) { return !has_extension(source.member, extensions); });
  if (sources.empty()) refuse_file(label, {"the zip holds nothing of a known format, only ", listed(names)});
  return sources;
}

}  // namespace dtc::gdal
