import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { decode } from 'fast-png';

const PATIENCE_MS = 60_000;

/** Repeats a check until it stops throwing, and gives what it returns. */
export async function eventually(check) {
  for (const start = Date.now(); ; await sleep(200)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() - start > PATIENCE_MS) throw error;
    }
  }
}

/** One of Torchlit's pages in Firefox, worked by its buttons' names and by places on its map. */
export class Screen {
  constructor(page, errors) {
    this.page = page;
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (line) => line.type() === 'error' && errors.push(line.text()));
  }

  expectText(text) {
    return eventually(async () => assert.match(await this.page.evaluate(() => document.body.innerText), text));
  }

  /** Where the control with this name is, once nothing covers it. */
  middleOf(name) {
    const find = (wanted) => {
      for (const button of document.querySelectorAll('button:enabled')) {
        if ((button.ariaLabel ?? button.innerText.split('\n')[0]).trim() !== wanted) continue;
        button.scrollIntoView({ block: 'nearest' });
        const { left, top, width, height } = button.getBoundingClientRect();
        const middle = [left + width / 2, top + height / 2];
        if (button.contains(document.elementFromPoint(...middle))) return middle;
      }
      throw new Error(`There is no button "${wanted}".`);
    };
    return eventually(() => this.page.evaluate(find, name));
  }

  async press(...names) {
    for (const name of names) await this.click(await this.middleOf(name));
  }

  async click(point) {
    await this.page.mouse.click(...point);
  }

  /** Where a place on the map is in the window, once every edit is drawn. */
  pointOf(place) {
    const find = ([x, y]) => {
      const map = document.querySelector('[data-camera]:not([data-busy])');
      const [left, top, scale] = map.dataset.camera.split(' ').map(Number);
      const box = map.getBoundingClientRect();
      return [Math.round(box.left + left + x * scale), Math.round(box.top + top + y * scale)];
    };
    return eventually(() => this.page.evaluate(find, place));
  }

  /** Waits until the colour at a place passes a test. */
  async expectColour(place, passes) {
    // A window that is wholly covered keeps its last picture.
    await this.page.bringToFront();
    return eventually(async () => {
      const [x, y] = await this.pointOf(place);
      const { data } = decode(await this.page.screenshot({ clip: { x, y, width: 1, height: 1 } }));
      const colour = [...data.subarray(0, 3)];
      assert.ok(passes(colour), `The colour ${colour.join()} at ${place.join()} fails ${passes.name}.`);
    });
  }

  drop(name, bytes) {
    const drop = (file, base64) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], file));
      for (const type of ['dragenter', 'dragover', 'drop']) {
        document
          .querySelector('.map')
          .dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
      }
    };
    return this.page.evaluate(drop, name, Buffer.from(bytes).toString('base64'));
  }
}
