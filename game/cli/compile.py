"""`beamwright compile`: fills the cache of machine code."""

from game.cli.errors import CommandError


def compile_kernels() -> None:
    """Compile all kernels now, so that nothing waits later. Prints the folder that keeps them."""
    from game.api.precompile import compile_all
    from game.jit.entry import chosen_way
    from game.kernel_cache import cache_folder, is_complete, is_writable

    if chosen_way() == "interpreted":
        raise CommandError("nothing is compiled while BEAMWRIGHT_KERNEL is interpreted or NUMBA_DISABLE_JIT is set")
    if not (is_complete() or is_writable(cache_folder())):
        raise CommandError(f"cannot write to {cache_folder()}: set BEAMWRIGHT_CACHE to another folder")
    compile_all()
    print(cache_folder().parent)
