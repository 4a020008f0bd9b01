#include "io/hdf5/contents.hpp"

#include <array>
#include <utility>
#include <vector>

#include <fmt/format.h>

namespace sluice::hdf5 {
namespace {

std::string kind_of(const File& file, const std::string& path) {
  const Handle object(H5Oopen(file.id(), path.c_str(), H5P_DEFAULT), "H5Oopen");
  if (H5Iget_type(object) == H5I_GROUP) return group_kind;
  if (H5Iget_type(object) != H5I_DATASET) return "a named type";
  const Handle creation(H5Dget_create_plist(object), "H5Dget_create_plist");
  if (H5Pget_layout(creation) == H5D_VIRTUAL || H5Pget_external_count(creation) > 0) {
    return "values that lie in another file";
  }
  return name_of_type(Handle(H5Dget_type(object), "H5Dget_type"));
}

}  // namespace

std::string name_of_type(hid_t type) {
  const std::array<std::pair<hid_t, const char*>, 6> numbers{{{H5T_STD_U32LE, "uint32"},
                                                              {H5T_STD_U64LE, "uint64"},
                                                              {H5T_STD_I32LE, "int32"},
                                                              {H5T_STD_I64LE, "int64"},
                                                              {H5T_IEEE_F32LE, "float32"},
                                                              {H5T_IEEE_F64LE, "float64"}}};
  for (const auto& [known, name] : numbers) {
    if (H5Tequal(type, known) > 0) return name;
  }
  if (H5Tget_class(type) != H5T_STRING) return fmt::format("{}-byte items", H5Tget_size(type));
  const bool is_variable = H5Tis_variable_str(type) > 0;
  const bool is_usual =
      H5Tget_cset(type) == H5T_CSET_UTF8 && (is_variable || H5Tget_strpad(type) == H5T_STR_NULLPAD);
  return is_usual ? "UTF-8 strings" : "strings in another encoding or padding";
}

std::map<std::string, std::string> list_contents(const File& file) {
  using Links = std::vector<std::pair<std::string, bool>>;  // and whether each is a hard one
  const auto note = [](hid_t, const char* name, const H5L_info_t* link, void* found) noexcept {
    try {
      static_cast<Links*>(found)->emplace_back(name, link->type == H5L_TYPE_HARD);
      return herr_t{0};
    } catch (const std::bad_alloc&) {
      return herr_t{-1};
    }
  };
  Links links;
  check(H5Lvisit(file.id(), H5_INDEX_NAME, H5_ITER_INC, note, &links), "H5Lvisit");
  std::map<std::string, std::string> contents;
  for (const auto& [name, is_hard] : links) {
    contents['/' + name] = is_hard ? kind_of(file, name) : "a link";
  }
  return contents;
}

}  // namespace sluice::hdf5
