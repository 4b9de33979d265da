@param String label
@param String name
@param String value
@param String hint
<label class="wide"><span>${label}</span>
  <textarea name="${name}" rows="1" placeholder="${hint}" autocapitalize="off" spellcheck="false" data-flags>${value}</textarea>
  <output aria-live="polite"></output>
</label>
