# What Windows has and Wine 8 lacks. It goes into Wine's prefix, and never into a package.
        .intel_syntax noprefix
        .globl zero, DllGetActivationFactory

zero:   xor eax, eax
        ret

# The class Windows.UI.ViewManagement.UISettings, which Qt asks for the accent color.
DllGetActivationFactory:                # (class name, result)
        lea rax, factory[rip]
        mov [rdx], rax
        jmp zero
activate:                               # (factory, result)
        lea rax, settings[rip]
        mov [rdx], rax
        jmp zero
query:  mov [r8], rcx                   # (object, interface, result)
        jmp zero
color:  mov dword ptr [r8], 0xd77800ff  # (settings, which, result): blue, as alpha, red, green, blue
        test edx, edx
        jnz zero
        mov dword ptr [r8], 0xffffffff  # The background is white.
        jmp zero

        .data
factory:  .quad 1f
1:        .quad query, zero, zero, zero, zero, zero, activate
settings: .quad 2f
2:        .quad query, zero, zero, zero, zero, zero, color
