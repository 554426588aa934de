// A host with messages of its own. Twice, it runs the cores that it links, or those of the plugin it is
// given.
#include <dlfcn.h>

#include <iostream>

#include "own.pb.h"

int main(int count, char** words) {
  for (const int scope : {RTLD_LOCAL, RTLD_GLOBAL}) {
    void* library = dlopen(count > 1 ? words[1] : nullptr, RTLD_NOW | scope);
    void* exchange = library != nullptr ? dlsym(library, "exchange") : nullptr;
    if (exchange == nullptr) {
      std::cout << dlerror() << '\n';
      return 1;
    }
    if (reinterpret_cast<bool (*)()>(exchange)()) std::cout << "the cores agree\n";
    dlclose(library);

    dtc::wire::Envelope sent;
    sent.set_version("mine");
    dtc::wire::Envelope received;
    if (!received.ParseFromString(sent.SerializeAsString())) return 1;
    std::cout << received.GetDescriptor()->full_name() << ' ' << received.version() << '\n';
  }
}
