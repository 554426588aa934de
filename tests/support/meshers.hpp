#pragma once

#include <string>
#include <vector>

#include <dtc/mesher.hpp>

namespace dtc::test {

struct NamedMesher {
  std::string name;
  Triangulate triangulate;
};

/// The meshers of this build, with the core's default first.
std::vector<NamedMesher> meshers();

inline Triangulate default_mesher() {
  return meshers().front().triangulate;
}

}  // namespace dtc::test
