// Starts every program on a device that drives the display. There, device/slices.cpp cuts a launch into slices along its
// last axis, and these functions let the kernel see the whole launch instead of its slice.
//
// A slice is a launch of three dimensions. The offset of its third axis is 2 × the whole length + the sliced axis. In a
// launch that is not sliced, that offset is 0.

#define pk_slicing ((size_t)get_global_offset(2))
#define PK_WORK_ITEM static inline __attribute__((always_inline))

PK_WORK_ITEM bool pk_is_sliced(uint axis) { return pk_slicing != 0 && axis == (pk_slicing & 1); }
PK_WORK_ITEM uint pk_work_dim(void) { return pk_slicing != 0 ? (uint)(pk_slicing & 1) + 1 : get_work_dim(); }
PK_WORK_ITEM size_t pk_global_id(uint axis) { return get_global_id(axis) - (axis == 2 ? pk_slicing : 0); }
PK_WORK_ITEM size_t pk_global_size(uint axis) { return pk_is_sliced(axis) ? pk_slicing >> 1 : get_global_size(axis); }

PK_WORK_ITEM size_t pk_num_groups(uint axis)
{
    return pk_is_sliced(axis) ? (uint)pk_global_size(axis) / (uint)get_local_size(axis) : get_num_groups(axis);
}

PK_WORK_ITEM size_t pk_group_id(uint axis)
{
    return pk_is_sliced(axis) ? (uint)get_global_id(axis) / (uint)get_local_size(axis) : get_group_id(axis);
}

#undef pk_slicing
#define get_work_dim pk_work_dim
#define get_global_id pk_global_id
#define get_global_size pk_global_size
#define get_global_offset(axis) ((size_t)0)
#define get_num_groups pk_num_groups
#define get_group_id pk_group_id
