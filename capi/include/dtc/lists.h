/* Lists that a command fills. Part of dtc.h. */
#ifndef DTC_LISTS_H
#define DTC_LISTS_H

#include <dtc/geometry.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dtc_triangle_list dtc_triangle_list;
typedef struct dtc_face_list dtc_face_list;
typedef struct dtc_byte_list dtc_byte_list;

dtc_status dtc_append_triangles(dtc_triangle_list* list, const dtc_triangle* triangles, size_t count);
dtc_status dtc_append_faces(dtc_face_list* list, const dtc_face* faces, size_t count);
dtc_status dtc_append_bytes(dtc_byte_list* list, const void* bytes, size_t count);

#ifdef __cplusplus
}
#endif

#endif
