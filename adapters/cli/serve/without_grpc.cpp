#include "adapters/cli/serve/remote.hpp"

namespace dtc::cli {
namespace {

Error lacking() {
  return {ErrorCode::invalid_argument,
          "this dtcsim was built without gRPC: install libgrpc++-dev and "
          "protobuf-compiler-grpc, and build it again"};
}

}  // namespace

Status serve(const ServeRequest& /*request*/) {
  return lacking();
}

scenario::Exercise::MakeCore maker_for(const RemoteRequest& request) {
  if (!request.address) return {};
  return [](const Settings& /*settings*/) { return lacking(); };
}

}  // namespace dtc::cli
