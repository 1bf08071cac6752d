/** Remembers what something was last made from, so that it is made again only when one of those has changed. */
export class Changes {
  last: readonly unknown[] = [];

  differ(needs: readonly unknown[]): boolean {
    return needs.length !== this.last.length || needs.some((need, i) => need !== this.last[i]);
  }

  /** Whether they differ from last time. They are then the last. */
  note(needs: readonly unknown[]): boolean {
    const differ = this.differ(needs);
    this.last = needs;
    return differ;
  }

  forget(): void {
    this.last = [];
  }
}
