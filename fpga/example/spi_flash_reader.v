// Reads a SPI NOR flash in mode 0 at half the clock. A read that follows on from the one before
// needs no new command.
module spi_flash_reader (
    input wire clock,
    input wire reset,

    // A request stays until `ready`.
    input  wire        valid,
    input  wire [23:0] address,
    input  wire        whole_word,  // four bytes, big-endian, or else one at the bottom
    output wire        ready,
    output reg  [31:0] data,

    output reg  flash_select_n = 1'b1,
    output reg  flash_clock = 1'b0,
    output wire flash_out,
    input  wire flash_in
);
    localparam [7:0] READ = 8'h03, RELEASE_POWER_DOWN = 8'hab;
    localparam [2:0] WAKE = 0, WAKING = 1, IDLE = 2, COMMAND = 3, FETCH = 4, DONE = 5;

    // At 12 MHz: over the 3 us that a W25Q128JV takes to wake, and its 50 ns between commands.
    localparam [5:0] WAKE_CYCLES = 63, DESELECT_CYCLES = 2;

    reg [2:0] state;
    reg [5:0] bits, pause;
    reg [23:0] next_address;

    assign flash_out = data[31];
    assign ready = state == DONE && bits == 0;

    always @(posedge clock) begin
        if (reset) begin
            {state, bits, pause} <= {WAKE, 6'd0, DESELECT_CYCLES};
            {flash_select_n, flash_clock} <= 2'b10;
        end else if (pause != 0) begin
            pause <= pause - 6'd1;
        end else if (bits != 0) begin
            flash_clock <= !flash_clock;
            if (flash_clock) {data, bits} <= {data[30:0], flash_in, bits - 6'd1};
        end else begin
            case (state)
                // An iCE40 leaves its flash powered down after it has configured itself.
                WAKE: begin
                    {data, bits} <= {RELEASE_POWER_DOWN, 24'd0, 6'd8};
                    {state, flash_select_n} <= {WAKING, 1'b0};
                end
                WAKING: {state, flash_select_n, pause} <= {IDLE, 1'b1, WAKE_CYCLES};
                IDLE:
                    if (valid && !flash_select_n && address == next_address) begin
                        state <= FETCH;
                    end else if (valid) begin
                        {state, flash_select_n, pause} <= {COMMAND, 1'b1, DESELECT_CYCLES};
                    end
                COMMAND: begin
                    {data, bits} <= {READ, address, 6'd32};
                    {state, flash_select_n} <= {FETCH, 1'b0};
                end
                FETCH: begin
                    {state, bits} <= {DONE, whole_word ? 6'd32 : 6'd8};
                    next_address <= address + (whole_word ? 24'd4 : 24'd1);
                end
                default: state <= IDLE;
            endcase
        end
    end
endmodule
