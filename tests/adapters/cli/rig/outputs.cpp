#include "tests/adapters/cli/rig/outputs.hpp"

#include <sstream>

namespace dtc::test {
namespace {

std::vector<std::string> split(const std::string& text, char separator) {
  std::istringstream stream(text);
  std::vector<std::string> parts;
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

}  // namespace

std::vector<std::string> rig(const std::string& words, const std::vector<std::string>& rest) {
  std::vector<std::string> arguments = split("rig " + words, ' ');
  arguments.insert(arguments.end(), rest.begin(), rest.end());
  return arguments;
}

RigOutput run_rig(std::vector<std::string> arguments, const std::string& name) {
  const TemporaryFolder folder;
  arguments.insert(arguments.end(), {"--out", folder / "out"});
  RigOutput output{must_run(arguments).out, {}, read_file(folder / "out" / (name + ".svg"))};
  const std::vector<std::string> lines = split(read_file(folder / "out" / (name + ".csv")), '\n');
  const std::vector<std::string> header = split(lines.at(0), ',');
  for (std::size_t row = 1; row < lines.size(); ++row) {
    const std::vector<std::string> cells = split(lines[row] + ',', ',');
    REQUIRE(cells.size() == header.size());
    for (std::size_t i = 0; i < cells.size(); ++i)
      output.columns[header[i]].push_back(cells[i].empty() ? NAN : std::stod(cells[i]));
  }
  return output;
}

double number_after(const std::string& text, const std::string& words) {
  const std::size_t at = text.find(words);
  REQUIRE_MESSAGE(at != std::string::npos, "no '", words, "' in: ", text);
  return std::stod(text.substr(at + words.size()));
}

std::string rig_sample(const std::string& name) {
  return samples_folder().parent_path() / "rig" / name;
}

}  // namespace dtc::test
