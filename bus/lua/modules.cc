#include "bus/lua/modules.h"

#include <algorithm>

#include "bus/lua/errors.h"
#include "bus/lua/runtime.h"

namespace inputbus::lua {
namespace {

// An entry of package.searchers.
int searchFolders(lua_State* state) {
  const char* module = luaL_checkstring(state, 1);
  std::string stem = module;
  std::ranges::replace(stem, '.', '/');
  std::string misses;
  for (const std::string& folder : Runtime::of(state).moduleFolders()) {
    for (const char* ending : {".lua", "/init.lua"}) {
      const std::string path = folder + stem + ending;
      const int status = luaL_loadfile(state, path.c_str());
      if (status == LUA_OK) {
        lua_pushstring(state, path.c_str());
        return 2;
      }
      if (status != LUA_ERRFILE) {
        return luaL_error(state, "error loading module '%s': %s", module,
                          describeLoadError(state, path).c_str());
      }
      lua_pop(state, 1);
      misses += (misses.empty() ? "no file '" : "\n\tno file '") + path + "'";
    }
  }
  lua_pushstring(state, misses.c_str());
  return 1;
}

// Puts it second, after the searcher of package.preload.
void addSearcher(lua_State* state) {
  lua_getfield(state, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  lua_getfield(state, -1, LUA_LOADLIBNAME);
  lua_getfield(state, -1, "searchers");
  for (lua_Integer place = luaL_len(state, -1); place >= 2; --place) {
    lua_geti(state, -1, place);
    lua_seti(state, -2, place + 1);
  }
  lua_pushcfunction(state, guarded<searchFolders>);
  lua_seti(state, -2, 2);
}

}  // namespace

void searchBeside(lua_State* state, const std::string& path) {
  std::vector<std::string>& folders = Runtime::of(state).moduleFolders();
  if (folders.empty()) addSearcher(state);
  const std::string folder = path.substr(0, path.rfind('/') + 1);
  std::erase(folders, folder);
  folders.insert(folders.begin(), folder);
}

}  // namespace inputbus::lua
